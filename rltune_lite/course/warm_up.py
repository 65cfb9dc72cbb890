"""Compile what the lessons run, in their order, so that no lesson has to wait for it."""

import rltune_lite as rl


def warm_up() -> None:
    room = rl.Room()
    rl.run(room, rl.QClusters(room, theta=rl.Tuner(rl.Linear(10), rl.THETAS)), steps=1)
    rl.run(room, rl.QTable(room), steps=1)


if __name__ == "__main__":
    warm_up()
