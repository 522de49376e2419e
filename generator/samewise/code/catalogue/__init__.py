"""Declares, once each, the operations that the shared emitters ask a target to spell."""
