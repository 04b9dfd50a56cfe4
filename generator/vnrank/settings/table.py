"""The base of every group of settings."""

from pydantic import BaseModel, ConfigDict, ValidationError


class SettingsTable(BaseModel):
    """One table of the settings file. Unknown names and values of the wrong type are errors."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True, allow_inf_nan=False)


def describe(error: ValidationError) -> str:
    """The first few faults on one line, each with its dotted name."""
    faults = []
    for fault in error.errors()[:3]:
        reason = "no such name" if fault["type"] == "extra_forbidden" else fault["msg"].removeprefix("Value error, ")
        faults.append(f"{'.'.join(map(str, fault['loc']))}: {reason}".removeprefix(": "))
    return "; ".join(faults)
