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
    """Values that disagree are all shown, so that the preview asks."""
    texts = {node.use(): None for node in nodes}
    if len({number(text) for text in texts}) == 1:
        return next(iter(texts))[:30]
    return " or ".join(texts)[:30]


def _buyable(label: str, gain: int) -> bool:
    return label in _STATS and gain >= 0 and not (label in MAIN and gain % 5)


class Values:
    """The numbers found for one character. With `summed`, the parts are trusted over a stored total."""

    def __init__(self, *, summed: bool = False) -> None:
        self.summed = summed
        self.parts: dict[str, _Parts] = defaultdict(lambda: defaultdict(list))
        self.cells: dict[str, str] = {}
        self.bought: dict[str, int] = {}

    def add(self, label: str, stage: Stage, node: Node) -> bool:
        """Take a value, or an object of its parts. Returns whether there was any."""
        row = [child.integer or 0 for child in node.children]
        if node.is_list and len(row) == 3 and row[0] + row[1] == row[2]:
            found = list(zip((Stage.START, Stage.BOUGHT, Stage.CURRENT), node.children, strict=True))
        elif not node.is_object:
            found = [(stage, node)]
        else:
            named = [(STAGES[child.word], child) for child in node.children if child.word in STAGES]
            found = [(stage if part is Stage.PLAIN else part, child) for part, child in named]
        found = [(part, child) for part, child in found if child.text and not child.leaf.is_bool]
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

    def _settle(self, label: str, parts: _Parts) -> None:
        stages = [stage for stage in _WHOLE_OF.get(label, _WHOLE) if parts[stage]]
        if self.summed and not _sum(parts[Stage.MAX]):
            # A total that is worked out in play is stored as 0.
            stages = [stage for stage in stages if _sum(parts[stage]) or label == FORTUNE or not parts[Stage.START]]
        start = _sum(parts[Stage.START])
        only_wounds_left = label == Stat.W and stages in ([Stage.CURRENT], [Stage.PLAIN])
        only_wounds_left = only_wounds_left and _sum(parts[stages[0]]) < start
        if parts[Stage.START] and (not stages or only_wounds_left or (self.summed and start)):
            self._add_up(label, parts)
        elif stages:
            self.cells[label] = _cell(parts[stages.pop(0)])
            self._find_bought(label, parts)
        else:
            return
        whole = number(self.cells[label])
        if label in BONUS_STATS and not whole:
            del self.cells[label]
        _use([node for stage in stages for node in parts[stage] if node.integer == whole])
        if label == Stat.W:
            rest = [stage for stage in (Stage.PLAIN, Stage.CURRENT) if stage in stages]
            if left := parts[Stage.LEFT] or (parts[rest[0]] if rest else []):
                self.cells[LEFT] = _cell(left)

    def _add_up(self, label: str, parts: _Parts) -> None:
        start = _cell(parts[Stage.START])
        first, bought = number(start), _sum(parts[Stage.BOUGHT])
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
        """Beside a whole value, a part that does not add up to it stays unread."""
        whole, stated = number(self.cells[label]), _sum(parts[Stage.BOUGHT])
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
