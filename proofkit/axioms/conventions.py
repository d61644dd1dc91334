"""What every statement takes for granted without saying so."""

INTEGRABLE = "Every function is measurable and every expectation exists."
BOUNDED = "Every supremum over a class is finite."

CONVENTIONS = (
    INTEGRABLE,
    BOUNDED,
    "Both of those are taken of a proof as well as of its statement. For an infinite class they are yours to check.",
    "A letter that only a hypothesis has, as an index or a function's argument, is universal within that hypothesis.",
    "A class that a supremum ranges over is not empty. In `prove` and `check`, no set that is named is empty.",
    "Each entry of a sample that a statement reads is drawn at random.",
    "In `prove` and `check`, what is assumed is also assumed to be defined.",
    "An infinite sum has a value only if it converges absolutely.",
    "0^0 = 1, a binomial coefficient outside its row is 0, and nothing is known of x/0 or log 0.",
)
