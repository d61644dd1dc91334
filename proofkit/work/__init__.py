"""Getting questions answered: from the cache if possible, and otherwise in worker processes.

`desk` is the face of it. `codec` writes values as JSON and as keys, `store` keeps them for one `edition` of the code,
and `workers` runs the processes. Nothing here knows any mathematics.
"""

from proofkit.work.codec import digest, storable
from proofkit.work.desk import Desk, Question

__all__ = ["Desk", "Question", "digest", "storable"]
