"""Answers one question about a URDF with MuJoCo. It reads JSON on stdin and writes JSON on stdout."""

import json
import sys

import mujoco
import numpy

job = json.load(sys.stdin)
model = mujoco.MjModel.from_xml_string(job["urdf"])
model.opt.timestep = job["step"]
model.opt.disableflags |= mujoco.mjtDisableBit.mjDSBL_CONTACT
data = mujoco.MjData(model)


def inverse(positions, velocities, accelerations):
    data.qpos[:], data.qvel[:], data.qacc[:] = positions, velocities, accelerations
    mujoco.mj_inverse(model, data)
    mujoco.mj_rnePostConstraint(model, data)
    return {"efforts": data.qfrc_inverse.tolist(), "force": float(numpy.linalg.norm(data.cfrc_int[-1][3:]))}


def swing(start, steps):
    data.qpos[:] = start
    for _ in range(steps):
        mujoco.mj_step(model, data)
        yield data.qpos.tolist()


answer = [inverse(*state) for state in job["states"]] if "states" in job else list(swing(job["start"], job["steps"]))
json.dump(answer, sys.stdout)
