package dev.ranksum.experiment.side;

import dev.ranksum.field.store.Archive;

/** What the sides of one run share. */
record SharedBySides(SurveyCache surveys, SharedBuildCache builds, Archive archive) {}
