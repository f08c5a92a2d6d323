"""What every Samsara builder asks: motives."""

from rules.core.builder import Builder, Question
from rules.parsing import lists
from rules.samsara.sheet import STRONG_MOTIVE, SamsaraSheet


class SamsaraBuilder[S: SamsaraSheet](Builder[S]):
    def questions(self) -> list[Question]:
        advice = f"What drives them, each with a rating. Free; above +{STRONG_MOTIVE} needs the GM."
        motives = Question(
            key="motives",
            section="Motives",
            label="Motives",
            text=lists.write_ratings(self.sheet.motives),
            answer=lambda text: self.sheet.replace(motives=lists.read_ratings(text)),
            help=advice,
            example="Loyalty 2, Cowardice 1",
        )
        return [*super().questions(), motives]

    def hints(self) -> list[str]:
        if len(self.sheet.motives) > 3:
            return ["More than three motives make a very torn character.", *super().hints()]
        return super().hints()
