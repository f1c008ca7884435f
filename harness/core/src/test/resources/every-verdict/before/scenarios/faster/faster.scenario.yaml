description: Less time and fewer calls
