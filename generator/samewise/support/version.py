"""The version of samewise."""

VERSION = "0.2.0"
