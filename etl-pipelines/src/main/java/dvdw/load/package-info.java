/** Executes a {@link dvdw.load.plan.LoadPlan}: extracts under a pending batch, then stages, transforms, checks and publishes. */
package dvdw.load;
