def test_steps_in_json_are_texts_that_rule_reads(cli):
    history = "1122 0 0\n3344 2 0\n5556 0 2\n"
    answer = cli("check", "-", "--steps", "--json", stdin=history).json
    assert answer["steps_complete"] is True
    assert {"rows", "rules", "uses", "facts"} <= answer["steps"][0].keys()
    rules = [f"--rule={fact}" for step in answer["steps"] for fact in step["facts"]]
    by_facts = cli("check", "-", "--certain", "--json", *rules, stdin="board 4x6").json
    assert (
        by_facts["certain"]
        == cli("check", "-", "--certain", "--json", stdin=history).json["certain"]
    )


def test_a_contradiction_in_words(cli):
    done = cli("check", "-", "--steps", stdin="1122 0 0\n1234 1 2\n")
    assert done.code == 1
    assert "1. Row 1: there is no 1 or 2.\n2. Row 2, with step 1: no code is left.\n" in done.out


def test_a_step_from_two_rows_is_argued(cli):
    lines = cli("check", "-", "--steps", stdin="5322 1 1\n1226 0 2\n3642 1 3\n").out.splitlines()
    at = next(at for at, line in enumerate(lines) if "Suppose that" in line)
    assert "By row" in lines[at + 1] and any("cannot hold" in line for line in lines[at:])


def test_no_steps_are_said_to_be_none(cli):
    assert "Nothing follows" in cli("check", "-", "--steps", stdin="board 4x6").out


def test_a_generated_puzzle_reads_back(cli):
    flags = ("generate", "puzzle", "--board", "3x10", "--palette", "0-9", "--seed", 2)
    made = cli(*flags, "--json").json
    answer = cli("check", "-", "--unique", "--steps", "--json", stdin=cli(*flags).out).json
    assert (answer["unique"], answer["code"], answer["skipped"]) == (True, made["secret"], [])
    assert made["steps"] == len(answer["steps"])


def test_a_puzzle_in_json_reads_back(cli):
    made = cli("generate", "puzzle", "--seed", 2, "--json")
    assert cli("check", "-", "--json", stdin=made.out).json["code"] == made.json["secret"]


def test_a_puzzle_chooses_its_own_rows(cli):
    done = cli("generate", "puzzle", "--rows", 3)
    assert done.code == 2 and "puzzle takes no --rows" in done.err
