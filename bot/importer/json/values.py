"""A characteristic's starting value, advances and current value, wherever they stand, made into one profile."""

from collections import defaultdict

from bot.importer.json.keys import STAGES, Stage
from bot.importer.json.nodes import Node
from bot.importer.words import FORTUNE, LEFT, number
from rules.book.profile import BONUS_STATS, FATE, MAIN, Stat

_Parts = dict[Stage, list[Node]]

_STATS = frozenset(Stat)
_WHOLE = (Stage.TOTAL, Stage.CURRENT, Stage.PLAIN, Stage.MAX)
# Where the whole value stands for those that get used up, in order of trust.
_WHOLE_OF: dict[str, tuple[Stage, ...]] = {
    Stat.W: (Stage.MAX, Stage.TOTAL, Stage.PLAIN, Stage.CURRENT),
    FATE: (Stage.MAX, Stage.TOTAL, Stage.PLAIN, Stage.CURRENT),
    FORTUNE: (Stage.LEFT, Stage.CURRENT, Stage.PLAIN, Stage.TOTAL),
}


def _sum(nodes: list[Node]) -> int:
    return sum(node.integer or 0 for node in nodes)


def _use(nodes: list[Node]) -> None:
    for node in nodes:
        if node.integer is not None:
            node.use()


def _cell(nodes: list[Node]) -> str:
    """Use the nodes, and return their value as a cell. Values that disagree are all shown, so the preview asks."""
    texts = {node.use(): None for node in nodes}
    if len({number(text) for text in texts}) == 1:
        return next(iter(texts))[:30]
    return " or ".join(texts)[:30]


def _buyable(label: str, gain: int) -> bool:
    """Whether advances could add this much to a characteristic."""
    if label not in _STATS or gain < 0:
        return False
    return label not in MAIN or gain % 5 == 0


def _stages_in(node: Node, stage: Stage) -> list[tuple[Stage, Node]]:
    """Each number that a node holds, with its stage. A plain value is at the `stage` given."""
    row = [child.integer or 0 for child in node.children]
    if node.is_list and len(row) == 3 and row[0] + row[1] == row[2]:
        return list(zip((Stage.START, Stage.BOUGHT, Stage.CURRENT), node.children, strict=True))
    if not node.is_object:
        return [(stage, node)]
    found = []
    for child in node.children:
        part = STAGES.get(child.word)
        if part is Stage.PLAIN:
            found.append((stage, child))
        elif part is not None:
            found.append((part, child))
    return found


class Values:
    """The numbers found for one character. With `summed`, the parts are trusted over a stored total."""

    def __init__(self, *, summed: bool = False) -> None:
        self.summed = summed
        self.parts: dict[str, _Parts] = defaultdict(lambda: defaultdict(list))
        self.cells: dict[str, str] = {}
        self.bought: dict[str, int] = {}

    def add(self, label: str, stage: Stage, node: Node) -> bool:
        """Take a value, or an object of its parts. Returns whether there was any."""
        found = [(part, child) for part, child in _stages_in(node, stage) if child.text and not child.leaf.is_bool]
        for part, child in found:
            self.parts[label][part].append(child)
        return bool(found)

    def settle(self) -> None:
        """Work out `cells` and `bought`."""
        if any(parts[stage] for parts in self.parts.values() for stage in (Stage.START, *_WHOLE)):
            for label, parts in self.parts.items():
                self._settle(label, parts)
            return
        # With nothing but increases, this is a career.
        for label, parts in self.parts.items():
            if nodes := parts[Stage.SCHEME] or parts[Stage.BOUGHT]:
                cell = _cell(nodes)
                self.cells[label] = f"+{cell}" if cell.isdigit() else cell

    def _whole_stages(self, label: str, parts: _Parts) -> list[Stage]:
        """The stages that give a label's whole value, the most trusted first."""
        stages = [stage for stage in _WHOLE_OF.get(label, _WHOLE) if parts[stage]]
        if self.summed and label != FORTUNE and parts[Stage.START] and not _sum(parts[Stage.MAX]):
            # A total that is worked out in play is stored as 0.
            return [stage for stage in stages if _sum(parts[stage])]
        return stages

    def _must_add_up(self, label: str, parts: _Parts, stages: list[Stage]) -> bool:
        """Whether the value is the sum of its parts, rather than a whole value that is given."""
        if not parts[Stage.START]:
            return False
        start = _sum(parts[Stage.START])
        if not stages or (self.summed and start):
            return True
        if label == Stat.W and stages in ([Stage.CURRENT], [Stage.PLAIN]):
            # Fewer Wounds than at the start are those that are left.
            return _sum(parts[stages[0]]) < start
        return False

    def _settle(self, label: str, parts: _Parts) -> None:
        stages = self._whole_stages(label, parts)
        if self._must_add_up(label, parts, stages):
            self._add_up(label, parts)
        elif stages:
            self.cells[label] = _cell(parts[stages.pop(0)])
            self._find_bought(label, parts)
        else:
            return
        whole = number(self.cells[label])
        if label in BONUS_STATS and not whole:
            del self.cells[label]
        for stage in stages:
            _use([node for node in parts[stage] if node.integer == whole])
        if label == Stat.W:
            self._find_wounds_left(parts, stages)

    def _find_wounds_left(self, parts: _Parts, spare_stages: list[Stage]) -> None:
        """Take the Wounds that are left from their own key, or from a value that did not serve as the whole."""
        if parts[Stage.LEFT]:
            self.cells[LEFT] = _cell(parts[Stage.LEFT])
        elif Stage.PLAIN in spare_stages:
            self.cells[LEFT] = _cell(parts[Stage.PLAIN])
        elif Stage.CURRENT in spare_stages:
            self.cells[LEFT] = _cell(parts[Stage.CURRENT])

    def _add_up(self, label: str, parts: _Parts) -> None:
        start = _cell(parts[Stage.START])
        first = number(start)
        bought = _sum(parts[Stage.BOUGHT])
        if first is None:
            self.cells[label] = start
            return
        _use(parts[Stage.BOUGHT] + parts[Stage.EXTRA])
        self.cells[label] = str(first + bought + _sum(parts[Stage.EXTRA]))
        if _buyable(label, bought):
            self.bought[label] = bought
        elif label in MAIN and not self.summed:
            # 2 could be two points, or two advances of five.
            self.cells[label] = f"{start} {bought:+}"

    def _find_bought(self, label: str, parts: _Parts) -> None:
        """Work out the advances in a whole value. A part that does not add up to it stays unread."""
        whole = number(self.cells[label])
        stated = _sum(parts[Stage.BOUGHT])
        if whole is None:
            return
        gain = stated
        if parts[Stage.START]:
            gain = whole - _sum(parts[Stage.START]) - _sum(parts[Stage.EXTRA])
            if _buyable(label, stated) and 0 <= stated <= gain and not _buyable(label, gain):
                # The rest comes from a talent or an injury.
                gain = stated
        elif not parts[Stage.BOUGHT]:
            return
        if _buyable(label, gain):
            self.bought[label] = gain
        if _buyable(label, gain) or not gain:
            _use(parts[Stage.START] + parts[Stage.EXTRA])
            if stated == gain or (label in MAIN and 5 * stated == gain):
                _use(parts[Stage.BOUGHT])
