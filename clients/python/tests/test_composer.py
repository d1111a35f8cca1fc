import pytest

import lyceum


def test_a_seed_repeats_its_tune(client):
    first, second = (client.compose(key="Dm", metre="3/4", run=lyceum.limits(seed=3)).tunes[0]
                     for _ in range(2))
    assert first == second
    assert "\nK:Dm\n" in first.abc and first.midi.startswith(b"MThd")


def test_ratings_change_the_order_of_tunes(client):
    def scores(**options):
        return [it.score for it in client.judge_tunes("composer/tunes.abc", **options).reviews]

    assert scores()[0] > scores()[1]
    tunes = client.compose(count=30, run=lyceum.limits(seed=1)).tunes
    client.teach_critic(lyceum.text("\n".join(it.abc for it in tunes)), [1] * 30, name="odd")
    assert client.teach_critic("composer/tunes.abc", [1, 5, 1], critic="odd",
                               name="odd").ratings == 33
    assert scores(critic="odd")[0] < scores(critic="odd")[1]


def test_a_bad_brief_has_a_reason(client):
    with pytest.raises(lyceum.BadInput) as refusal:
        client.compose(key="H")
    assert refusal.value.reason == "INVALID_BRIEF"
