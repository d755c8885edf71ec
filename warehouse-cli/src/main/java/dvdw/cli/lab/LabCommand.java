package dvdw.cli.lab;

import picocli.CommandLine.Command;

@Command(
        name = "lab",
        description = "Do a course lab in a sandbox, and have it graded. No warehouse is changed.",
        subcommands = {
            LabListCommand.class,
            LabStartCommand.class,
            LabSqlCommand.class,
            LabConnectCommand.class,
            LabNextCommand.class,
            LabCheckCommand.class,
            LabMarkCommand.class
        },
        footer = {
            "  dvdw lab start grain",
            "  dvdw lab sql grain 'select count(*) from dw.fact_rental'",
            "  dvdw lab check grain answer.sql"
        })
public final class LabCommand {}
