"""Large models whose records refer to each other, and deep documents of them."""

import random

OPTIONAL = ("optional", "optional", "nullable", "array", "map", "union", "tagged")
MAX_DEPTH = 128
COUNTED = {"id": "counted", "rule": "self.count >= 0 && self.kind != ''", "message": "is negative"}


def ref(index):
    return {"$ref": f"#/$defs/T{index}"}


class Maker:
    """Each record links to the next, so they form a ring, and to a few others at random."""

    def __init__(self, seed, count=50):
        self.rng = rng = random.Random(seed)
        self.links = []
        for index in range(count):
            targets = [(index + 1) % count, *rng.choices(range(count), k=rng.randint(0, 3))]
            links = [(rng.choice(OPTIONAL), target) for target in targets]
            if index + 1 < count and rng.random() < 0.25:  # Only onwards, so that documents end.
                links.append(("required", rng.randrange(index + 1, count)))
            self.links.append(links)

    def root(self):
        records = {f"T{index}": self._record(index) for index in range(len(self.links))}
        return ref(0) | {"$defs": records}

    def _record(self, index):
        members = {"kind": {"const": f"t{index}"}, "count": {"type": "integer", "default": 1}}
        members |= {f"text{n}": {"type": "string"} for n in range(index % 7 * 3)}
        required = ["kind"]
        for number, (how, target) in enumerate(self.links[index]):
            link, rival = ref(target), ref((target + 7) % len(self.links))
            members[f"link{number}"] = {
                "nullable": {"anyOf": [link, {"type": "null"}]},
                "array": {"type": "array", "items": link},
                "map": {"type": "object", "additionalProperties": link},
                "union": {"anyOf": [{"type": "string"}, link]},
                "tagged": {"oneOf": [link, rival]},
            }.get(how, link)
            required += [f"link{number}"] * (how == "required")
        rules = {"x-invariants": [COUNTED]} if index % 2 else {}
        return {"type": "object", "properties": members, "required": required, **rules}

    def document(self, depth, flaw=None, index=0):
        """About `depth` deep along one route, whose last record has `flaw` as its count."""
        links = self.links[index]
        followed = self.rng.randrange(len(links)) if depth > 1 else None
        made = {"kind": f"t{index}", "count": index if depth > 1 or flaw is None else flaw}
        for number, (how, target) in enumerate(links):
            if number == followed:
                inner = self.document(depth - 1 - (how in ("array", "map")), flaw, target)
            elif how == "required" or (depth > 1 and self.rng.random() < 0.3):
                inner = self.document(0, None, target)
            else:
                continue
            beside = self.document(0, None, target) if how in ("array", "map") else None
            held = {"array": [inner, beside], "map": {"z": beside, "a": inner}}
            made[f"link{number}"] = held.get(how, inner)
        return made

    def documents(self):
        depths = (1, 3, 10, 20, 24, 60, MAX_DEPTH - 8, MAX_DEPTH - 2, MAX_DEPTH)
        return [
            self.document(depth, flaw) for depth in depths for flaw in (None, None, -1, "a", 2**53)
        ]


def ring(count):
    """Each record holds a list of the next."""
    records = {
        f"T{n}": {
            "type": "object",
            "properties": {"next": {"type": "array", "items": ref((n + 1) % count)}},
        }
        for n in range(count)
    }
    return ref(0) | {"$defs": records}
