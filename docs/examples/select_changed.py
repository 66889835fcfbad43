#!/usr/bin/env python3
"""A plugin that selects each contract in the window as it changes.

It needs only `arwic` on the PATH, or its path in $ARWIC.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from typing import Any

ARWIC = os.environ.get("ARWIC", "arwic")


def events(*types: str) -> Iterator[dict[str, Any]]:
    """Yields each event of these types, as it happens."""
    command = [ARWIC, "watch", *types]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as watch:
        yield from map(json.loads, watch.stdout or ())
    sys.exit(watch.returncode)


def send(command: str, fields: Mapping[str, object]) -> bool:
    """Whether the command was carried out. If not, arwic has said why."""
    words = [ARWIC, "send", command, json.dumps(fields)]
    return subprocess.run(words).returncode == 0


def main() -> None:
    for update in events("contract_update"):
        contract, stage = update["id"], update["stage"]
        if not update["removed"] and send("select_contract", {"id": contract}):
            print(f"contract {contract}: stage {stage}", flush=True)


if __name__ == "__main__":
    main()
