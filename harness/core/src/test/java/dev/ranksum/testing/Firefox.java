package dev.ranksum.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A headless Firefox that looks up no name, behind a geckodriver that ends with it. */
final class Firefox extends RemoteWebDriver {
  private static final Pattern LISTENING = Pattern.compile("Listening on (\\S+)");

  private final Process geckodriver;

  private Firefox(Process geckodriver, String address, String binary) throws IOException {
    super(
        URI.create("http://" + address).toURL(),
        new ImmutableCapabilities(
            "browserName",
            "firefox",
            "moz:firefoxOptions",
            Map.of(
                "binary",
                binary,
                "args",
                List.of("--headless", "--width=1280", "--height=900"),
                "prefs",
                Map.of(
                    "network.dns.disabled", true,
                    "network.captive-portal-service.enabled", false,
                    "network.connectivity-service.enabled", false))));
    this.geckodriver = geckodriver;
  }

  static Firefox start() throws Exception {
    String binary = Tools.require("firefox-esr").toRealPath().toString();
    Path log = Files.createTempFile("geckodriver", ".log");
    log.toFile().deleteOnExit();
    Process geckodriver =
        new ProcessBuilder(Tools.require("geckodriver").toString(), "--port=0")
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      Tools.await(() -> Files.readString(log).contains("\n") || !geckodriver.isAlive());
      Matcher listening = LISTENING.matcher(Files.readString(log));
      assertThat(listening.find()).as(Files.readString(log)).isTrue();
      return new Firefox(geckodriver, listening.group(1), binary);
    } catch (Exception | AssertionError e) {
      geckodriver.destroy();
      throw e;
    }
  }

  @Override
  public void quit() {
    try {
      super.quit();
    } finally {
      geckodriver.destroy();
    }
  }
}
