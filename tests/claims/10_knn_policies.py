lengths = np.linalg.norm(novice[[9, 12]].round(2), axis=1)
assert rows["state 9"].tolist() == [-0.16, -0.38, -0.15, -0.17]
assert rows["state 12"].tolist() == [-0.15, -0.22, -0.2, -0.2]
assert lengths.round(3).tolist() == [0.471, 0.388] and round(similarity[12], 2) == 0.94
assert (novice[[8, 9, 12, 13]] < 0).all() and not novice[town.goal].any()
assert rl.nearest_states(novice, 9).tolist() == [12]

both = (novice, rl.knn_table(novice))
assert [round(rl.efficiency_of(town, table), 1) for table in both] == [63.6, 72.7]
assert [np.argwhere(rl.wrong_turns(town, table))[:, 0].tolist() for table in both] == [
    [9, 13],
    [1, 12, 15],
]
assert set(sorted(town.graded, key=similarity.__getitem__)[:3]) >= {7, 15}
young, near = tables[300], rl.nearest_states(tables[300], 16, 3)
assert (rl.cosines(young, 16)[near] > 0.99).all()
assert (young[near].argmax(axis=1) != young[16].argmax()).sum() == 2
assert rl.efficiency_of(suburb, tables[50_000]) == 100
assert rl.wrong_turns(suburb, rl.knn_table(tables[50_000])).any(axis=1).sum() > 1

assert all(rl.estimate(lead).high < 0 for lead in leads.values())
assert max(leads, key=lambda label: leads[label].mean()) == "400 states"
for n, runs in fig5.items():
    knn = runs.traces["knn"].mean(axis=0)
    assert knn[-1] < knn.max() - 8 or n == 400

assert counts.tolist() == [[815, 134], [48, 132]]
for row in exact_scores.values():
    assert row["exact table"].mean > 99 and row["its 1-NN table"].mean < 50

gained = {name: rl.estimate(gain) for name, gain in gains.items()}
assert all(gain.mean < 0 for gain in gained.values()) and gained["1-NN"].mean < -10
assert gained["row means taken off"].mean > -2 and gained["itself and one other"].mean > -2

small, middle, large = (values.mean(axis=0) for _, values in by_k.values())
assert small[-1] < small[0] - 40 and middle[-1] < middle[0] - 15
assert all((means[1:3] > means[0] - 2).all() for means in (middle, large))
for n, means in zip(horizons, (small, middle, large), strict=True):
    plain = with_k(references[n], 1, seeds=5).scores("q").mean()
    assert 70 < plain < 85 and means.max() < plain - 8
    assert means[0] - plain > leads[f"{n} states"].mean() + 15


def commonest_move_share(roads):
    q = rl.run(roads, learner(roads), steps=1000).agent.q
    return np.bincount(rl.knn_table(q, 10)[roads.graded].argmax(axis=1)).max() / len(roads.graded)


assert np.mean([commonest_move_share(roads) for roads in references[16]]) > 0.8
