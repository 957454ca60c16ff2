"""The public handles, for trio, asyncio and blocking code."""
