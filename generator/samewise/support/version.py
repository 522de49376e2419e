"""The version of samewise."""

VERSION = "0.1.0"
