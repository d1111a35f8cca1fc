import subprocess
import sys

import lyceum


def test_a_trained_herbivore_outlives_a_random_walker_and_shuns_carnivores(client):
    model = client.train_herbivore(options={"moves": 200_000}).model
    report = client.terrarium("learner", "random", model=model, worlds=3, run=lyceum.limits(seed=1))
    assert report.lead.value - report.lead.margin > 0
    values = client.value_map(lyceum.text("*......X."), model=model).values
    assert values[0] > values[4] > values[8]


def test_the_example_bot_runs_a_gauntlet_without_a_forfeit(server):
    finished = subprocess.run([sys.executable, "terrarium/bot.py"], capture_output=True, text=True,
                              check=True)
    assert finished.stdout.splitlines()[0].endswith(" of 4")
    assert finished.stderr == ""
