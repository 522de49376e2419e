"""The three spellings of a discriminator give the same verdicts."""

import pytest

from apis import api, record, ref

TEXT, COUNT = {"type": "string"}, {"type": "integer"}
BASE = record("kind", "name", kind=TEXT, name=TEXT)
TAGGED = {"discriminator": {"propertyName": "kind"}}
CHOICE = {"oneOf": [ref("Cat"), ref("Dog")]} | TAGGED


def children(parent):
    return {
        "Cat": {"allOf": [ref(parent), record("lives", lives=COUNT)]},
        "Dog": {"allOf": [ref(parent), record("bark", bark=TEXT)]},
    }


SPELLINGS = {
    "a choice of children": {"Pet": CHOICE, "Base": BASE, **children("Base")},
    "a parent that lists its children": {"Pet": BASE | CHOICE, **children("Pet")},
    "a parent alone": {"Pet": BASE | TAGGED, **children("Pet")},
}
CAT = {"kind": "Cat", "name": "a", "lives": 9}


@pytest.mark.parametrize("components", SPELLINGS.values(), ids=SPELLINGS)
def test_the_tag_picks_the_child_wherever_the_parent_is_a_value(judge, components):
    is_valid = judge(api({"type": "array", "items": ref("Pet")}, **components))
    pets = [CAT, CAT | {"bark": 1}, CAT | {"kind": "Dog"}, CAT | {"lives": "9"}, CAT | {"name": 1}]
    assert [is_valid("POST /it 200", [pet]) for pet in pets] == [True, True, False, False, False]
    assert is_valid("POST /it 200", [CAT | {"kind": "Eel"}]) == ("oneOf" not in components["Pet"])


def test_a_lone_parent_dispatches_to_grandchildren_as_a_body_and_by_itself(judge):
    lion = {"allOf": [ref("Cat"), record("mane", mane=COUNT)]}
    is_valid = judge(api(ref("Pet"), **SPELLINGS["a parent alone"], Lion=lion))
    maneless = CAT | {"kind": "Lion"}
    assert is_valid("POST /it 200", maneless | {"mane": 1})
    assert (is_valid("POST /it 200", maneless), is_valid("Pet", maneless)) == (False, False)


def test_a_mapping_gives_a_child_several_tags(judge):
    mapping = {"cat": "Cat", "tom": "#/components/schemas/Cat", "dog": "Dog"}
    parent = BASE | {"discriminator": {"propertyName": "kind", "mapping": mapping}}
    is_valid = judge(api(ref("Pet"), Pet=parent, **children("Pet")))
    tags = ("cat", "tom", "dog")
    assert [is_valid("POST /it 200", CAT | {"kind": tag}) for tag in tags] == [True, True, False]


def test_a_union_within_a_union_is_read_as_pydantic_writes_it(judge):
    def pet(kind, **members):
        return record("kind", *members, kind={"const": kind}, **members)

    def union(key, **branches):
        mapping = {tag: branch.get("$ref", branch) for tag, branch in branches.items()}
        tagged = {"propertyName": key, "mapping": mapping}
        return {"oneOf": list(branches.values()), "discriminator": tagged}

    cat = union("coat", black=ref("Black"), white=ref("White"))
    cats = {coat.title(): pet("cat", coat={"const": coat}) for coat in ("black", "white")}
    is_valid = judge(api(union("kind", cat=cat, dog=ref("Dog")), Dog=pet("dog"), **cats))
    pets = [
        {"kind": "cat", "coat": "white"},
        {"kind": "dog", "coat": "red"},
        {"kind": "cat", "coat": "red"},
        {"kind": "eel", "coat": "white"},
    ]
    assert [is_valid("POST /it 200", each) for each in pets] == [True, True, False, False]
