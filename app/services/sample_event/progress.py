"""Whether a step of the tour has been done, by what its last device has recorded."""

from app.services import characters, fights, streams
from app.services.repository import Repository
from app.services.sample_event.script import Step


def times_done(repo: Repository, step: Step) -> int:
    ids = [*(each.id for each in characters.own(repo)), *(each.id for each in fights.listed(repo))]
    actions = (action for id in ids for action in streams.history(repo, id).actions)
    return sum(fact.__struct_config__.tag in step.records for a in actions for fact in a.facts)
