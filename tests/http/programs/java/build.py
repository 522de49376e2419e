"""Compiles the programs with the generated packages, under every lint."""

from pathlib import Path

from java_programs import JAVA
from toolkit import javac


def build(project):
    classes, names = project / "classes", ("FreightServer", "FreightClient")
    programs = [Path(__file__).with_name(f"{name}.java") for name in (*names, "Printing")]
    javac([*sorted(project.glob("generated/java/*/*.java")), *programs], classes)
    return [[*JAVA, "-Dsun.net.httpserver.nodelay=true", "-cp", classes, name] for name in names]
