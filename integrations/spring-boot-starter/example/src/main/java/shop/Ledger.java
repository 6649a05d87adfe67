package shop;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;

/** Saves orders on Boot's own executor, and has jobs on Boot's own scheduler. */
@Service
class Ledger implements DisposableBean {
  private static final Logger LOG = LoggerFactory.getLogger(Ledger.class);

  @Async
  public void save(int order) {
    LOG.info("Saved order {}", order);
  }

  @Scheduled(fixedRate = 60_000)
  public void flush() {
    LOG.info("Flushed the ledger");
  }

  @Scheduled(cron = "0 0 0 29 2 *")
  public void archive() {
    LOG.info("Archived the ledger");
  }

  @Override
  public void destroy() {
    LOG.info("Closed the ledger");
  }
}
