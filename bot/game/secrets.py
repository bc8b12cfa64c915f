"""Who may keep, and who may open, a secret roll."""

from bot.game.records import Secret
from bot.game.scene import Scene
from rules.errors import Refusal


def require_keeper(scene: Scene | None, secret: Secret | None) -> None:
    if secret and scene is None:
        raise Refusal("A DM has no GM to keep a secret for. Leave secret out: only you can see this anyway.")
    if secret == "blind" and scene and not scene.table.gms:
        raise Refusal("A blind roll is for the GM alone, and this table has none. /table gm names one.")


def require_reader(scene: Scene, secret: Secret | None, *, rolled: bool) -> None:
    if secret == "blind" and not scene.is_gm:
        raise Refusal("Only the GM can open this.")
    if not (rolled or scene.is_gm):
        raise Refusal("Only its roller and the GM can open this.")
