import json

import pytest

import lyceum

UMBRELLA = "sequences/umbrella.json"


def test_the_oil_wildcatter_has_raiffas_values(client):
    reply = client.decide("decisions/oil.xdsl", information="Oil")
    assert reply.expected_utility == pytest.approx(22.5)
    assert reply.information[0].value == pytest.approx(32.5)
    known = client.decide("decisions/oil.xdsl", {"Test": "yes", "Result": "closed"})
    assert known.expected_utility == pytest.approx(77.5)


def test_a_network_is_fitted_by_counting_and_found_by_search(client):
    table = b"Rain,Wet,Days\nyes,yes,90\nyes,no,10\nno,yes,20\nno,no,180\n"
    fitted = client.fit_network(table, "Rain -> Wet", count="Days").network
    (wet,) = client.infer(lyceum.text(fitted.text), {"Rain": "yes"}).posteriors
    assert sorted(wet.probabilities) == pytest.approx([0.1, 0.9])
    (arc,) = client.learn_network(table, count="Days", forbid="Rain -> Wet").network.arcs
    assert (arc.parent, arc.child) == ("Wet", "Rain")


def test_a_fitted_chain_is_forecast_and_sampled(client):
    chain = lyceum.text(client.fit_chain(b"a b a b a\n").model)
    after = client.forecast_chain(chain, 3, start="a")
    assert dict(zip(after.states, after.distribution)) == pytest.approx({"a": 0, "b": 1})
    assert list(client.forecast_chain(chain).distribution) == pytest.approx([0.5, 0.5])
    drawn = client.sample_sequences(chain, 4)
    assert [drawn.states[state] for state in drawn.path] == ["a", "b", "a", "b"]


def test_what_a_refusal_asks_for_is_an_argument(client):
    table = b"first,second\numbrella,none\nnone,none\nnone,umbrella\n"
    with pytest.raises(lyceum.BadInput, match="--split lines"):
        client.infer_hmm(UMBRELLA, table)
    assert client.infer_hmm(UMBRELLA, table, split="lines").lengths == [2, 2, 2]
    chain = client.fit_chain(b"sky\na\nb\na\n", header=True).model
    assert json.loads(chain)["states"] == ["a", "b"]
    with pytest.raises(lyceum.BadInput, match="lines, blank, none"):
        client.fit_chain(b"a b a", split="words")


def test_columns_are_left_out_and_missing_values_named(client):
    table = b"Id,Rain\n1,yes\n2,no\n3,unseen\n4,yes\n5,yes\n"
    network = client.learn_network(table, ignore="Id", missing="unseen",
                                   states={"Rain": ["yes", "no"]}, estimate="ml").network
    (rain,) = client.infer(lyceum.text(network.text)).posteriors
    assert rain.probabilities == pytest.approx([0.75, 0.25], abs=1e-3)


def test_the_umbrella_world_has_the_textbooks_figures(client):
    days = b"umbrella umbrella"
    for task, rain in ("filter", 0.818), ("smooth", 0.883):
        reply = client.infer_hmm(UMBRELLA, days, task)
        assert reply.probabilities[0] == pytest.approx(rain, abs=5e-4)
    assert list(client.infer_hmm(UMBRELLA, days, "viterbi").path) == [0, 0]
    assert len(json.loads(client.train_hmm("sequences/casino.txt", 2).model)["transitions"]) == 2
    with pytest.raises(lyceum.BadInput, match="viterbi"):
        client.infer_hmm(UMBRELLA, days, "decode")


def test_the_grid_world_has_the_textbooks_value_and_is_learnt(client):
    policy = client.solve_mdp("mdp/4x3.grid").policy
    assert dict(zip(policy.states, policy.values))["1,1"] == pytest.approx(0.705, abs=5e-4)
    assert client.learn_mdp("mdp/4x3.grid", episodes=200).curve[-1].episodes == 200


def test_a_mixture_finds_two_clusters_and_draws_from_them(client):
    table = b"x\n0.5\n1.5\n1.25\n0.75\n100.5\n101.5\n101.25\n100.75\n"
    reply = client.fit_mixture(table, options={"components": 2})
    assert sorted(each.nodes[0].mean for each in reply.components) == pytest.approx([1, 101])
    _, *rows = client.sample_mixture(reply.model, 20, scale=0).csv.splitlines()
    assert {round(float(row.split(",")[0])) for row in rows} <= {1, 101} and len(rows) == 20
