package org.orrery.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.security.auth.module.UnixSystem;
import java.util.List;
import org.awaitility.Awaitility;
import org.junit.rules.ExternalResource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, which can reach this machine alone. */
final class Browser extends ExternalResource {
    private ChromeDriver driver;

    @Override
    protected void before() {
        ChromeOptions options =
                new ChromeOptions()
                        .setBinary(Checkout.program("chromium").toFile())
                        .addArguments(
                                "--headless",
                                "--disable-gpu",
                                "--disable-quic",
                                "--no-first-run",
                                "--disable-background-networking",
                                "--disable-component-update",
                                "--disable-sync",
                                "--disable-dev-shm-usage",
                                "--no-proxy-server",
                                "--window-size=1400,1000",
                                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if (new UnixSystem().getUid() == 0) {
            // Chromium does not start as root otherwise.
            options.addArguments("--no-sandbox");
        }
        driver =
                new ChromeDriver(
                        new ChromeDriverService.Builder()
                                .usingDriverExecutable(Checkout.program("chromedriver").toFile())
                                .build(),
                        options);
    }

    @Override
    protected void after() {
        driver.quit();
    }

    /** Loads a page afresh, even if only its fragment differs. */
    void open(String url) {
        driver.get("about:blank");
        driver.get(url);
    }

    String address() {
        return driver.getCurrentUrl();
    }

    Object script(String source, Object... arguments) {
        return driver.executeScript(source, arguments);
    }

    /**
     * What a user can read in the elements that match. It is read in one step, since the page
     * renders itself anew all the time.
     */
    String text(String selector) {
        return (String)
                script(
                        "return [...document.querySelectorAll(arguments[0])].map(each => each.innerText.replace(/\\s+/g, ' ')).join('\\n')",
                        selector);
    }

    void awaitText(String selector, String pattern) {
        Awaitility.await()
                .atMost(Checkout.PATIENCE)
                .pollInSameThread()
                .untilAsserted(() -> assertThat(text(selector)).containsPattern(pattern));
    }

    WebElement find(String selector) {
        Checkout.await(
                selector + " is there",
                () -> !driver.findElements(By.cssSelector(selector)).isEmpty());
        return driver.findElement(By.cssSelector(selector));
    }

    /** Presses Enter on the first button or link of this name that can take the focus. */
    void press(String name) {
        String focus =
                """
        return [...document.querySelectorAll('button, a')]
          .filter(each => [each.textContent.trim(), each.ariaLabel].includes(arguments[0]))
          .some(each => (each.focus(), document.activeElement === each))
        """;
        Checkout.await(name + " can be pressed", () -> (Boolean) script(focus, name));
        type(Keys.ENTER);
    }

    /** Types wherever the focus is. */
    void type(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    /**
     * What scripts have thrown and the page's policy has blocked since the last call. Requests may
     * fail.
     */
    List<String> faults() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .filter(message -> !message.contains("Failed to load resource"))
                .toList();
    }
}
