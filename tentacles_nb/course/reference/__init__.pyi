from .rulebook import rules, search
from .sheets import aid, gallery

__all__ = ["aid", "gallery", "rules", "search"]
