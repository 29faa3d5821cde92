//! DetourCrowd, with the agents and the flags that RecastDemo starts with.

use std::ptr;

use anyhow::{Context, Result, ensure};
use glam::Vec3;
use recastnavigation_sys::*;

use super::Detour;
use super::owned::Owned;
use crate::recast::{AGENT_HEIGHT, AGENT_RADIUS};

/// How many velocities an agent tries: the two ends of RecastDemo's four settings.
#[derive(Clone, Copy)]
pub enum Quality {
    /// The demo's default.
    High,
    Low,
}

pub struct DetourCrowd<'a> {
    crowd: Owned<dtCrowd>,
    detour: &'a Detour,
    agents: i32,
}

impl<'a> DetourCrowd<'a> {
    pub fn new(detour: &'a Detour, most: usize, quality: Quality) -> Result<Self> {
        let (divisions, rings, depth) = match quality {
            Quality::High => (7, 3, 3),
            Quality::Low => (5, 2, 1),
        };
        // SAFETY: the crowd is paired with its own free function, the borrow keeps its mesh alive,
        // and slot 0 of its settings always exists.
        unsafe {
            let crowd = Owned::new(dtAllocCrowd(), dtFreeCrowd);
            let is_ready = dtCrowd_init(crowd.get(), most as i32, AGENT_RADIUS, detour.mesh.get());
            ensure!(is_ready, "dtCrowd::init failed");
            let settings = dtObstacleAvoidanceParams {
                velBias: 0.5,
                adaptiveDivs: divisions,
                adaptiveRings: rings,
                adaptiveDepth: depth,
                ..*dtCrowd_getObstacleAvoidanceParams(crowd.get(), 0)
            };
            dtCrowd_setObstacleAvoidanceParams(crowd.get(), 0, &settings);
            Ok(Self { crowd, detour, agents: 0 })
        }
    }

    pub fn add(&mut self, [start, goal]: [Vec3; 2], speed: f32, acceleration: f32) -> Result<()> {
        let flags = UpdateFlags_DT_CROWD_ANTICIPATE_TURNS
            | UpdateFlags_DT_CROWD_OBSTACLE_AVOIDANCE
            | UpdateFlags_DT_CROWD_OPTIMIZE_VIS
            | UpdateFlags_DT_CROWD_OPTIMIZE_TOPO;
        let agent = dtCrowdAgentParams {
            radius: AGENT_RADIUS,
            height: AGENT_HEIGHT,
            maxAcceleration: acceleration,
            maxSpeed: speed,
            collisionQueryRange: 12.0 * AGENT_RADIUS,
            pathOptimizationRange: 30.0 * AGENT_RADIUS,
            separationWeight: 0.0,
            updateFlags: flags as u8,
            obstacleAvoidanceType: 0,
            queryFilterType: 0,
            userData: ptr::null_mut(),
        };
        let (polygon, goal) = self.detour.nearest(goal).context("a goal is off Detour's mesh")?;
        // SAFETY: the crowd is set up, and copies all that it is given.
        let is_added = unsafe {
            let index = dtCrowd_addAgent(self.crowd.get(), start.as_ref().as_ptr(), &agent);
            index == self.agents
                && dtCrowd_requestMoveTarget(
                    self.crowd.get(),
                    index,
                    polygon,
                    goal.as_ref().as_ptr(),
                )
        };
        ensure!(is_added, "DetourCrowd refused an agent");
        self.agents += 1;
        Ok(())
    }

    pub fn update(&mut self, seconds: f32) {
        // SAFETY: the crowd is set up, and the debug output is optional.
        unsafe { dtCrowd_update(self.crowd.get(), seconds, ptr::null_mut()) }
    }

    pub fn positions(&self) -> Vec<Vec3> {
        // SAFETY: each index is that of an agent that was added.
        let position = |index| unsafe { (*dtCrowd_getAgent(self.crowd.get(), index)).npos.into() };
        (0..self.agents).map(position).collect()
    }
}
