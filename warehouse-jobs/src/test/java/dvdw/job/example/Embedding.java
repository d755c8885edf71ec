package dvdw.job.example;

import dvdw.job.Job;
import dvdw.job.JobResult;
import dvdw.job.JobRunner;
import dvdw.load.LoadResult;
import dvdw.warehouse.Home;
import dvdw.warehouse.Warehouse;
import java.nio.file.Path;
import java.util.Map;

/** Another program that drives dvdw. */
final class Embedding {
    private Embedding() {}

    static int load(String databaseUrl, Home home, Path export) {
        try (Warehouse warehouse = Warehouse.at(databaseUrl)) {
            LoadResult result = JobRunner.of(warehouse, home).load(export.toString());
            return result.batchId();
        }
    }

    static boolean runJob(String databaseUrl, Home home, Path jobFile) {
        Job job = Job.read(jobFile, Map.of("folder", "inbox"), System.getenv());
        try (Warehouse warehouse = Warehouse.at(databaseUrl)) {
            JobResult result = JobRunner.of(warehouse, home).run(job);
            return result.succeeded();
        }
    }
}
