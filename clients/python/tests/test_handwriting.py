from pathlib import Path

SMALL_A = [[(64, 20), (44, 11), (20, 28), (11, 58), (22, 84), (45, 80), (63, 48), (67, 17),
            (69, 70), (88, 86)]]


def best(reply):
    return "".join(character.guesses[0].label for character in reply.characters)


def test_characters_are_read_from_files_and_from_points(client):
    assert best(client.read_handwriting("handwriting/lyceum.jsonl")) == "LYCEUM"
    assert best(client.read_handwriting(strokes=[[(0, 0), (8, 0)], [(4, 0), (4, 9)]])) == "T"
    picture = Path("handwriting/seven.png").read_bytes()
    assert client.classify("handwriting", picture).predictions[0].label == "7"


def test_a_correction_is_kept_under_a_name(client):
    assert best(client.read_handwriting(strokes=SMALL_A)) != "A"
    client.teach_handwriting(corrections=[("A", SMALL_A)], name="my hand")
    assert best(client.read_handwriting(strokes=SMALL_A, model="my hand")) == "A"
    client.teach_handwriting("handwriting/seven.png", label="7", name="my hand")
    assert best(client.read_handwriting(strokes=SMALL_A, model="my hand")) == "A"


def test_the_classic_network_is_a_preset(client):
    reply = client.train_handwriting(preset="classic", epochs=1)
    assert "256-25-36, sigmoid" in reply.description.summary
