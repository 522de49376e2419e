"""Turns Contracts into the folders of packages: compiling, sharing, linking and renaming."""
