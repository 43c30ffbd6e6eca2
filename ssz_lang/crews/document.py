"""The YAML reader, under the name that crews and campaigns import."""

from ssz_lang.syntax.document import TRUTHS, Document, Plain, Seed, Trail, written

__all__ = ["TRUTHS", "Document", "Plain", "Seed", "Trail", "written"]
