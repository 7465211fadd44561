from paperfleet.puzzles.lessons import LESSONS


def test_each_lesson_has_one_answer_and_needs_the_step_that_it_teaches():
    assert [{step.kind for step in lesson.puzzle.explanation.steps} for lesson in LESSONS[:5]] == [
        {"touch", "avoid", "placed"},
        {"touch", "placed"},
        {"touch", "avoid", "placed"},
        {"touch", "combine", "placed"},
        {"touch", "avoid", "rule_out", "placed"},
    ]
    for lesson in LESSONS:
        places = lesson.puzzle.explanation.places
        assert places == {ship: (line,) for ship, line in lesson.puzzle.solution.items()}


def test_both_editions_answer_alike(local, make_client):
    client = make_client(workers=False)
    for path, status in {
        "/ui/lessons/6": 200,
        "/ui/lessons/7": 404,
        "/ui/puzzles/hard/20261226": 200,
        "/ui/puzzles/fiendish/1": 400,
    }.items():
        here, there = local.get(path), client.get(path)
        assert (here.status, here.json()) == (status, there.json())
        assert there.status_code == status


def test_a_seed_of_thousands_of_digits_is_refused(edition):
    for ending in "", "/booklet":
        answer = edition.get(f"/ui/puzzles/easy/{'9' * 4300}{ending}")
        assert answer.json()["error"]["code"] == "too_large"
