"""Every learner, tuner and probe: at its usual size, and with ten times the steps, seeds or states.

A row gives million steps a second on one thread, and in brackets the peak MB that the run adds.
"""

import tracemalloc
from functools import partial

import rltune_lite as rl

from .measures import head, row, seconds

STEPS, SEEDS = 5000, 20


def room(large):
    side, enemies = (22, 20) if large else (7, 2)
    floor = ("A" + "E" * enemies).ljust(side * side - 1, ".") + "F"
    rows = [f"#{floor[i : i + side]}#" for i in range(0, len(floor), side)]
    return rl.Room("\n".join(["#" * (side + 2), *rows, "#" * (side + 2)]))


def roads(large):
    return rl.RoadMap.random(25 if large else 8, seed=2027)


def penalties(large):
    n = 100 if large else 10
    return rl.RandomEnvironment([(i + 1) / (n + 1) for i in range(n)])


def tuned(tuner):
    return room, partial(rl.QTable, theta=tuner), None


CASES = {
    "QTable": (roads, rl.QTable, None),
    "Advised": (roads, lambda world: rl.Advised(world, rl.QTable(world).q), None),
    "Dyna": (roads, rl.Dyna, None),
    "Sweeping": (roads, rl.Sweeping, None),
    "QTable in a room": (room, rl.QTable, None),
    "QClusters": (room, rl.QClusters, None),
    "QPerCluster": (room, rl.QPerCluster, None),
    "FixedStructure": (penalties, lambda world: rl.FixedStructure(world.n_actions, 5), None),
    "Linear": (penalties, lambda world: rl.Linear(world.n_actions), None),
    "Pursuit": (penalties, lambda world: rl.Pursuit(world.n_actions), None),
    "Tuner, linear": tuned(rl.Tuner(rl.Linear(10), rl.THETAS)),
    "Tuner, fixed structure": tuned(rl.Tuner(rl.FixedStructure(10, 5), rl.THETAS)),
    "ClusterTuner": tuned(rl.ClusterTuner(rl.Linear(10), rl.THETAS)),
    "Decay": tuned(rl.Decay()),
    "VDBE": tuned(rl.VDBE()),
    "SlidingWindowUCB": tuned(rl.SlidingWindowUCB()),
    "AutoTheta": tuned(rl.AutoTheta()),
    "Expertise": (room, rl.QClusters, lambda world: rl.Expertise()),
    "Efficiency": (roads, rl.QTable, rl.Efficiency),
    "KLearning": (roads, rl.QTable, rl.KLearning),
    "KLearning, K = 3": (roads, rl.QTable, partial(rl.KLearning, k=3)),
}


def measure(case, large, steps, seeds):
    make_world, make_agent, make_probe = case
    world = make_world(large)
    agent, probe = make_agent(world), make_probe and make_probe(world)
    job = partial(rl.run, world, agent, probe=probe, steps=steps, seeds=seeds, threads=1)
    job(steps=1)
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{steps * seeds / min(seconds(job), seconds(job)) / 1e6:#.3g} ({peak / 1e6:.0f})"


def main():
    sizes = [(0, STEPS, SEEDS), (0, 10 * STEPS, SEEDS), (0, STEPS, 10 * SEEDS), (1, STEPS, SEEDS)]
    head("", f"{STEPS:,} steps, {SEEDS} seeds", "10× steps", "10× seeds", "10× states")
    for name, case in CASES.items():
        row(name, *(measure(case, *size) for size in sizes))
