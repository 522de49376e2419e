"""Makes the bundled contracts' generated packages importable, from the checkout or the wheel."""

from typing import TYPE_CHECKING

from samewise.support.resources import GENERATED
from samewise.targets.registry import IN_PROCESS

# With a path this module is a package, and each generated folder is a subpackage of it.
__path__ = [str(GENERATED / IN_PROCESS.name)]

if TYPE_CHECKING:
    import escalation as escalation
    import prediction_calibration as prediction_calibration
