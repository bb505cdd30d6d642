"""Has sgfmill read the SGF that `go test ./game/record -run ReadAsItWasWritten -trees FILE` wrote to FILE."""

import json
import sys

from sgfmill import sgf


def name(point):
    return "--" if point is None else chr(ord("a") + point[1]) + str(point[0] + 1)


def outline(node, number=0):
    color, point = node.get_move()
    assert color == ("wb"[number % 2] if number else None)
    marks = node.get("TR") if node.has_property("TR") else []
    yield f"{number}.{name(point)}", {name(p) for p in marks}
    for child in node:
        yield from outline(child, number + 1)


with open(sys.argv[1], encoding="utf-8") as rows:
    trees = [row.rstrip("\n").split("\t") for row in rows]
for quoted, words in trees:
    want = [(word.split("^")[0], set(word.split("^")[1:])) for word in words.split()]
    assert list(outline(sgf.Sgf_game.from_string(json.loads(quoted)).get_root())) == want, quoted
print(len(trees), "trees agree")
