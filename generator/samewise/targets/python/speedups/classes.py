"""The table's rows for dataclasses. speedups/src/classes.rs reads them."""

from samewise.ir import shapes as s
from samewise.targets.python.language import Python, goes_by_table
from samewise.targets.python.speedups.rows import Cells


def class_row(lang: Python, type_id: s.TypeId) -> Cells:
    """Its name, how it stores its fields, each field, its extras, and the keys it withholds."""
    record, names = s.record_of(lang.types, type_id), lang.names.fields(type_id)
    strings, fields = lang.decimal_strings, list[object]()
    for field in record.fields:
        holding = lang.holding(type_id, field)
        fields += (field.key, holding, names[field.key], strings.is_any_in(field.shape))
    extras = record.extras and (lang.names.extras(type_id), strings.is_any_in(record.extras))
    is_mixed = any(map(strings.is_mixed, s.inner_shapes(record)))
    name = lang.types[type_id].name
    return name, goes_by_table(record), is_mixed, fields, extras, record.withheld
