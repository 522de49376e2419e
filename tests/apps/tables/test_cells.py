import pytest

from samewise.apps.tables.cells import CellError, number


@pytest.mark.parametrize(
    ("text", "mark", "value"),
    [
        ("0,95", "point", 0.95),
        ("0.950", "comma", 0.95),
        (" -.5 ", None, -0.5),
        ("1,5E-03", None, 0.0015),
        ("1,234", "point", 1234),
        ("1,234", "comma", 1.234),
        ("1.234", "comma", 1234),
        ("1,234.5", None, 1234.5),
        ("1.234.567,5", None, 1234567.5),
        ("1\u00a0234,5", None, 1234.5),
        ("\u22123", None, -3),
        ("0.7%", None, 0.007),
        ("70 %", None, 0.7),
    ],
)
def test_numbers(text, mark, value):
    assert number(text, mark) == value


@pytest.mark.parametrize("text", ["", ".", "e5", "nan", "inf", "1e999", "12 ms", "1,2,3", "1,234"])
def test_what_is_not_plainly_one_number(text):
    with pytest.raises(CellError):
        number(text, None)
