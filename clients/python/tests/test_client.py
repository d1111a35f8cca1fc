import importlib
import inspect
import math
import re
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from conftest import ROOT

import lyceum
from lyceum import requests
from lyceum.v1 import accounts_pb2, jobs_pb2, learning_pb2, mdp_pb2

BLOCKS = "blocks/domain.pddl", "blocks/problem.pddl"


def endless():
    return requests.train("learning/tennis.csv", learner="network", options={"epochs": 10**7})


def test_a_plan_passes_validation_and_fails_without_its_last_step(client):
    steps = lyceum.steps(client.plan(*BLOCKS, optimal=True))
    assert len(steps) == 6
    assert client.validate(*BLOCKS, lyceum.text("\n".join(steps))).valid
    assert not client.validate(*BLOCKS, lyceum.text("\n".join(steps[:-1]))).valid


def test_no_plan_is_an_outcome_and_never_an_empty_plan(client):
    reply = client.plan(b"(define (domain d) (:predicates (p)))",
                        b"(define (problem q) (:domain d) (:init) (:goal (p)))")
    assert lyceum.outcome(reply) == "unsolvable"
    with pytest.raises(ValueError, match="unsolvable"):
        lyceum.steps(reply)


def test_a_mistake_in_pddl_is_listed(client):
    reply = client.check(b"(define (domain d) (:predicates (p))\n(:action a :effect (q)))")
    assert any(found.line == 2 and "'q'" in found.message for found in reply.diagnostics)


def test_every_service_that_runs_work_has_a_method():
    replies = {inspect.signature(method).return_annotation.DESCRIPTOR
               for method in vars(lyceum.Client).values() if hasattr(method, "__signature__")}
    files = (importlib.import_module(f"lyceum.v1.{path.stem}_pb2").DESCRIPTOR
             for path in (ROOT / "proto/lyceum/v1").glob("*.proto"))
    lacking = [name for file in files for name, service in file.services_by_name.items()
               if not replies & {method.output_type for method in service.methods}]
    assert sorted(lacking) == ["AccountService", "AdminService", "ArenaService", "ArtifactService",
                               "CatalogService", "JobService"]


def test_a_list_is_read_page_by_page(client):
    ids = [client.submit(requests.plan(*BLOCKS)).id for _ in range(3)]
    request = jobs_pb2.ListJobsRequest(page_size=2)
    assert [[job.id for job in page.jobs] for page in client.pages(request)] == [
        [ids[2], ids[1]], [ids[0]]]
    assert not request.page_token


def test_a_habit_is_beaten_and_a_pass_is_remembered(client):
    assert client.predict_throws("rps", "R" * 20).matches[0].next == "P"
    reply = client.infer_hands("6-4 5-5 3-1 2-2 1-0 0-0/?/?/?; south: 6-6 6-3 pass 3-2")
    (north,) = (player for player in reply.players if player.name == "north")
    assert north.lacks[3].by_counting == pytest.approx(1)


def test_it_takes_a_win_in_one(client):
    assert client.move("connect4", "112233").move == "4"
    assert client.board("connect4", "112233", moves="4").payoff == 1


def test_a_trained_player_is_served_by_name(client):
    assert client.train_game("checkers", "pupil", games=4).description.games == 4
    legal = [each.move for each in client.board("checkers").legal_moves]
    assert client.move("checkers", model="pupil", depth=2).move in legal
    with pytest.raises(lyceum.NotFound):
        client.move("checkers", model="nobody")


def test_a_column_is_read_as_it_is_told_to_be(client):
    table = b"zip,size,kind\n" + b"10,1,a\n20,none,b\n30,2,a\n40,3,b\n" * 5
    reply = client.train(table, learner="tree", columns={"zip": "category"}, missing="none")
    assert {column.name: column.kind for column in reply.description.columns} == {
        "zip": learning_pb2.COLUMN_KIND_CATEGORY, "size": learning_pb2.COLUMN_KIND_NUMBER}
    with pytest.raises(lyceum.BadInput, match="category"):
        client.train(table, columns={"zip": "words"})


def test_idx_data_takes_its_labels_from_a_second_file(client):
    rows = bytes([0, 0, 8, 2, 0, 0, 0, 8, 0, 0, 0, 1]) + bytes([0, 255] * 4)
    labels = bytes([0, 0, 8, 1, 0, 0, 0, 8]) + bytes([3, 7] * 4)
    model = client.train(rows, labels=labels, learner="tree").model
    assert [each.label for each in client.classify(model, rows).predictions] == ["3", "7"] * 4


def test_a_model_is_used_by_name_by_hash_and_as_a_file(client):
    model = client.train("learning/tennis.csv", name="tennis", learner="tree").model
    row = {"outlook": "overcast", "temperature": None, "humidity": math.nan, "wind": "weak"}
    for form in "tennis", "tennis@1", model, client.download(model):
        assert client.classify(form, rows=[row]).predictions[0].label == "Yes"
    assert client.classify("tennis", rows=row).predictions[0].label == "Yes"
    with pytest.raises(lyceum.NotFound):
        client.classify("tennis@2", rows=[row])


def test_the_burglary_posterior_is_the_textbooks(client):
    reply = client.infer("networks/burglary.bif", {"JohnCalls": True, "MaryCalls": True},
                         targets="Burglary")
    assert min(reply.posteriors[0].probabilities) == pytest.approx(0.284, abs=5e-4)


def test_a_file_too_large_for_a_message_is_uploaded(client):
    padded = Path(BLOCKS[0]).read_bytes() + b"\n;" + b"x" * 5_000_000
    assert client.plan(padded, BLOCKS[1]).cost == 6
    assert client.submit(requests.plan(padded, BLOCKS[1])).result().cost == 6


def test_errors_say_what_is_wrong(server, client):
    with pytest.raises(lyceum.BadInput, match="mine:1") as caught:
        client.plan(lyceum.text("(define (domain", "mine"), BLOCKS[1])
    assert caught.value.reason == "INVALID_PDDL"
    with pytest.raises(lyceum.BadInput, match="lyceum.text"):
        client.plan(Path(BLOCKS[0]).read_text(), BLOCKS[1])
    with pytest.raises(lyceum.NotAllowed):
        lyceum.Client(server.address, "lyc_guess").move("connect4")
    with pytest.raises(lyceum.BadInput, match="unencrypted"):
        lyceum.Client(server.address.replace("127.0.0.1", "0.0.0.0"), server.token)
    server.kill()
    with pytest.raises(lyceum.Unavailable):
        client.move("connect4")


def test_the_token_on_file_is_only_for_its_running_server(server):
    assert lyceum.channel.own_server() == (server.address, server.token.strip())
    server.kill()
    assert lyceum.channel.own_server() is None


def test_it_slows_down_to_a_keys_rate(server, client):
    key = accounts_pb2.Key(name="k", service="game", requests_per_second=20)
    with lyceum.Client(server.address,
                       client.call(accounts_pb2.CreateKeyRequest(key=key)).token) as limited:
        assert all(len(limited.board("connect4").legal_moves) == 7 for _ in range(120))


def test_leaving_a_stream_frees_its_worker(client):
    for event in client.stream(endless()):
        assert event.HasField("progress")
        break
    *_, last = client.stream(requests.plan(*BLOCKS), timeout=30)
    assert last.result.cost == 6


def test_any_request_can_be_a_job(client):
    request = requests.solve_mdp("mdp/4x3.grid")
    job = client.submit(request, request_id="once", batch="b")
    assert client.submit(request, request_id="once", batch="b").id == job.id
    assert isinstance(job.result(), mdp_pb2.SolveMdpResponse)
    assert [each.id for each in client.jobs("b")] == [job.id]
    job.delete()
    with pytest.raises(lyceum.NotFound):
        client.job(job.id)
    with pytest.raises(lyceum.BadInput, match="domain"):
        client.submit(requests.plan(b"(", BLOCKS[1])).result()


def test_waiting_outlasts_a_restart(server, client):
    blocker = client.submit(endless())
    job = client.submit(requests.plan(*BLOCKS))
    with pytest.raises(lyceum.TimedOut):
        job.result(timeout=0.05)

    def restart():
        server.kill()
        server.start()
        with lyceum.Client() as other:
            other.job(blocker.id).cancel()

    changes = job.watch()
    assert next(changes).state == jobs_pb2.JOB_STATE_QUEUED
    restarting = threading.Thread(target=restart)
    restarting.start()
    assert [*changes][-1].state == jobs_pb2.JOB_STATE_DONE
    restarting.join()


def test_the_example_game_is_played_to_its_end(server):
    columns = "9\n" + "1\n2\n3\n4\n5\n6\n7\n" * 42
    played = subprocess.run([sys.executable, "clients/connect4.py"], input=columns, text=True,
                            capture_output=True, check=True)
    assert re.search(r"(You win|I win|A draw)\.\n$", played.stdout)


def test_the_manuals_examples_run(server, monkeypatch):
    monkeypatch.chdir("..")
    blocks = re.findall(r"```python\n(.*?)```", Path("docs/python.md").read_text(), re.DOTALL)
    assert len(blocks) >= 3
    exec("\n".join(blocks), {})
