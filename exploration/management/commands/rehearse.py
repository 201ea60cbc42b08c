import json
import sys
from typing import Any

from pydantic import ValidationError

from campaign.engine.errors import PackError, Refused, RuleError
from campaign.hosting.commands import PlainCommand
from campaign.hosting.startup import prepare_database
from exploration.rehearsal import Request, rehearse

LONGEST_REQUEST = 100_000


def reply_to(line: str) -> dict[str, Any]:
    if len(line) > LONGEST_REQUEST:
        return {"error": f"A request has at most {LONGEST_REQUEST:,} characters."}
    try:
        return rehearse(Request.model_validate_json(line))
    except ValidationError as invalid:
        faults = [f"{'.'.join(map(str, error['loc'])) or 'request'}: {error['msg']}" for error in invalid.errors()]
        return {"error": "; ".join(faults)}
    except (Refused, RuleError, PackError) as fault:
        return {"error": str(fault)}


class Command(PlainCommand):
    help = "Try table entries on a made-up warband: one JSON request a line in, one JSON reply a line out."

    def handle(self, *arguments: Any, **options: Any) -> None:
        prepare_database()
        for line in sys.stdin:
            if line.strip():
                self.stdout.write(json.dumps(reply_to(line)))
                self.stdout.flush()
