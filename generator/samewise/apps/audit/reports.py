"""An audit as text, as JSON, or as a page that needs no other file."""

import json
import textwrap
from collections.abc import Sequence
from dataclasses import asdict

from samewise.apps.audit import sections
from samewise.apps.audit.figures import Audit
from samewise.apps.calibration.scoring import Scored
from samewise.apps.tables.printing import aligned, shown
from samewise.bindings import prediction_calibration as contract
from samewise.support.resources import TEMPLATES

_WIDTH = 96


def as_text(audit: Audit, claims: Sequence[Scored]) -> str:
    lines = [shown(f"{audit.log}: {sections.headline(audit)}")]
    for section in sections.sections(audit, claims):
        lines += ["", section.title]
        for block in section.blocks:
            if isinstance(block, str):
                wrapped = textwrap.wrap(shown(block), _WIDTH, break_on_hyphens=False)
                lines += [f"  {line}" for line in wrapped]
            else:
                rows = aligned(block.rows, right=range(block.words, len(block.rows[0])))
                lines += [f"  {'>' if i == block.marked else ' '} {r}" for i, r in enumerate(rows)]
    return "\n".join(lines) + "\n"


def as_json(audit: Audit, claims: Sequence[Scored]) -> str:
    envelopes = [contract.CalibrationCodec.to_value(claim.envelope()) for claim in claims]
    return json.dumps(asdict(audit) | {"claims": envelopes}, indent=2, allow_nan=False) + "\n"


def as_html(audit: Audit, claims: Sequence[Scored]) -> str:
    import jinja2

    from samewise.apps.audit.plots import plots

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES / "audit"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"shown": shown, "percent": sections.percent}
    return environment.get_template("audit.html.jinja").render(
        audit=audit,
        headline=sections.headline(audit),
        sections=sections.sections(audit, claims),
        plots=plots(audit),
    )
