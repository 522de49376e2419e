"""Makes the bundled contracts' generated Python importable, from the checkout or the wheel."""

from typing import TYPE_CHECKING

from samewise.resources import BINDINGS

# With a path this module is a package, and each generated folder is a subpackage of it.
__path__ = [str(BINDINGS)]

if TYPE_CHECKING:
    import escalation as escalation
    import prediction_calibration as prediction_calibration
