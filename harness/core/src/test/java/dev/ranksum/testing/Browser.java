package dev.ranksum.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A real browser, kept off the network. */
public final class Browser implements AutoCloseable {
  public enum Make {
    CHROMIUM,
    FIREFOX
  }

  private static final Map<Make, Browser> SHARED = new EnumMap<>(Make.class);

  public final RemoteWebDriver driver;

  public Browser() {
    this(chromium());
  }

  private Browser(RemoteWebDriver driver) {
    this.driver = driver;
  }

  /** One that serves all tests, since starting it takes longer than most of them. */
  public static synchronized Browser shared(Make make) throws Exception {
    Browser browser = SHARED.get(make);
    if (browser == null) {
      browser = new Browser(make == Make.CHROMIUM ? chromium() : Firefox.start());
      SHARED.put(make, browser);
      Runtime.getRuntime().addShutdownHook(new Thread(browser::close));
    }
    return browser;
  }

  private static ChromeDriver chromium() {
    LoggingPreferences logs = new LoggingPreferences();
    logs.enable(LogType.BROWSER, Level.ALL);
    logs.enable(LogType.PERFORMANCE, Level.ALL);
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(Tools.require("chromium").toFile())
            .addArguments(
                "--headless",
                "--no-sandbox",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage");
    options.setCapability("goog:loggingPrefs", logs);
    return new ChromeDriver(
        new ChromeDriverService.Builder()
            .usingDriverExecutable(Tools.require("chromedriver").toFile())
            .build(),
        options);
  }

  /** Only Chromium takes the width: Firefox's window cannot be as narrow as a phone. */
  public void open(String address, int width) {
    if (driver instanceof ChromeDriver chromium) {
      chromium.executeCdpCommand(
          "Emulation.setDeviceMetricsOverride",
          Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", false));
    }
    driver.get(address);
  }

  public void open(Path page) {
    open(page.toUri().toString(), 1280);
  }

  public WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** The text of each element that can be seen. */
  public List<String> texts(String selector) {
    return strings(
        "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility()).map(e => e.textContent)",
        selector);
  }

  /** What a script returns, which is a list. */
  public List<String> strings(String script, Object... arguments) {
    return ((List<?>) driver.executeScript(script, arguments))
        .stream().map(String::valueOf).toList();
  }

  /** What pasting gives. */
  public String clipboard() {
    WebElement field =
        (WebElement)
            driver.executeScript(
                "return document.body.appendChild(document.createElement('textarea'))");
    field.sendKeys(Keys.chord(Keys.CONTROL, "v"));
    return String.valueOf(
        driver.executeScript("arguments[0].remove(); return arguments[0].value", field));
  }

  /** What Chromium's console got since the last call. */
  public List<String> console() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  /** The addresses that pages in Chromium asked for since the last call. */
  public List<String> requests() throws IOException {
    List<String> addresses = new ArrayList<>();
    for (LogEntry entry : driver.manage().logs().get(LogType.PERFORMANCE)) {
      JsonNode message = new ObjectMapper().readTree(entry.getMessage()).get("message");
      if (message.get("method").asText().equals("Network.requestWillBeSent")
          && !message.at("/params/documentURL").asText().startsWith("chrome")) {
        addresses.add(message.at("/params/request/url").asText());
      }
    }
    return addresses;
  }

  @Override
  public void close() {
    driver.quit();
  }
}
