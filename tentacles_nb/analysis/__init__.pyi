from .advice import hindsight as hindsight
from .estimates import Estimate as Estimate
from .runs import Run as Run
from .runs import simulate as simulate
from .tournaments import Tournament as Tournament
from .tournaments import tournament as tournament
