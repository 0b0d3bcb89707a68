"""Find the texts to translate, and keep the PO files up to date."""
