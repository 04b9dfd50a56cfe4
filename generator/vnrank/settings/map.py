"""The constants of the map."""

from pydantic import Field

from vnrank.settings.table import SettingsTable


class TsneSettings(SettingsTable):
    steps: int = Field(default=400, ge=0, le=10_000, description="Steps of gradient descent.")
    first_push: float = Field(default=0.25, gt=0, le=10, description="A weak push at first lets like titles gather.")
    last_push: float = Field(
        default=1.5, gt=0, le=10, description="Above t-SNE's usual 1, groups swell to fill the map."
    )
    momentum: float = Field(default=0.85, ge=0, le=0.95, description="The share of a step that carries into the next.")
    cell: float = Field(
        default=0.5, ge=0.1, le=2, description="The side of a grid cell; q halves over a distance of 1."
    )


class MapSettings(SettingsTable):
    neighbours: int = Field(default=10, ge=1, le=200, description="The nearest titles that pull on each one.")
    tsne: TsneSettings = TsneSettings()
    spacing: float = Field(
        default=0.55, ge=0, le=1, description="The gap sought between points, as a share of an even grid's."
    )
    spacing_rounds: int = Field(default=60, ge=0, le=10_000, description="Rounds of pushing close points apart.")
    regions_per_cube_root: float = Field(
        default=1.2, ge=0, le=10, description="Regions, per cube root of the number of titles."
    )
    min_distinctiveness: float = Field(
        default=0.05, gt=0, description="The least p log(p / q) with which a tag may name a region."
    )
    region_rounds: int = Field(default=30, ge=1, le=1000, description="Rounds of the k-means that finds the regions.")
