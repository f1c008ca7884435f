/**
 * Shared builds that are kept between runs. A build is observed, and is used again only while all
 * that it read is unchanged. Otherwise it is made anew in an empty folder.
 */
@NullMarked
package dev.ranksum.launch.keep;

import org.jspecify.annotations.NullMarked;
