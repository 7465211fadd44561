"""Turn alerts, by Web Push."""
