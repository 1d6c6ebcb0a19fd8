"""An owner's pages: setting a study up, checking its photos, and paying its participants."""
