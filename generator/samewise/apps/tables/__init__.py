"""Tables as people and spreadsheets write them, for `calibrate` and `audit`."""
