"""What a target calls a contract's members and constants."""

from samewise.ir.contract import Contract


class Names:
    def __init__(self, contract: Contract) -> None:
        self.types = contract.types
