"""What editors have decided about texts. Each step lies in an option of its own."""

from affinitas.sources.wordpress.database import Snapshot


def read_steps(database: Snapshot, site: int) -> dict[int, bytes]:
    """By number, in the order in which they were taken. The plugin's decisions.php writes them."""
    query = f"SELECT option_id, option_value FROM {database.table('options', site)}"
    rows = database.rows(f"{query} WHERE option_name LIKE %s", r"affinitas\_decision\_%")
    return dict(sorted(rows))
