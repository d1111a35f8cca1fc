engine_part(sat lyceum_core system::cadical)
