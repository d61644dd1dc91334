"""The commands of common packages, as macros in the notation that is read."""

PACKAGES: dict[str, str] = {}
